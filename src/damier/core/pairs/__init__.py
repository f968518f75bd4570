"""Lists of questions and answers, as teachers keep them."""
