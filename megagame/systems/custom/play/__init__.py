"""Playing a design: working its formulas out on a game, and writing down what they did."""
