"""These modules read tables: delimited text, Excel workbooks and Parquet files."""
