"""One file for each check. `catalogue` lists them."""
