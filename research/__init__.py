"""Research: the equation table, the tech trees, and where technologies are kept."""
