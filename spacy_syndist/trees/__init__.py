"""Trees as data: their flat and linked forms, bracket strings, and storage in a Doc."""
