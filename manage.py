#!/usr/bin/env python
from megagame.cli import main

if __name__ == "__main__":
    main()
