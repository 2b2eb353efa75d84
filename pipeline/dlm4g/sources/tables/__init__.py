"""Readers of tables: delimited text, Excel workbooks and Parquet files."""
