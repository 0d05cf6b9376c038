"""The process that `serve` runs: its sockets, its certificate and its limits."""
