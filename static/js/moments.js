// Plays each turning point that reaches an open page.
