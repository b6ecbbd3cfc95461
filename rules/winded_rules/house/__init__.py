"""A GM's own rules: rows that read like sentences, on top of any rule set."""
