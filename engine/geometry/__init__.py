"""The three kinds of map: squares, inches and areas."""
