"""A module or package for each of RULE_SYSTEMS, named after it, that holds its `PLAYBOOK`."""
