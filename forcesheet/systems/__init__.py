"""One package per rule system: its models, forms and actions."""
