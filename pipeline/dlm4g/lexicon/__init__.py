"""What training found out about words and names, which is kept beside the weights."""
