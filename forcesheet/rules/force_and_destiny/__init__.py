"""Force and Destiny: narrative dice, Force points, Morality and the Destiny pool."""
