"""Force and Destiny: its sheet, its Destiny pool and its actions."""
