"""The rule systems that sit on the kernel."""
