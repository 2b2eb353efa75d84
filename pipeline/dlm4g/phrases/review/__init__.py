"""The page of `dlm4g review`, on which a phrases file is edited beside the texts that it gives."""
