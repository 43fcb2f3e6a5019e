"""The chronicle: folds that turn a stretch of play into a story and totals."""
