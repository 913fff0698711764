"""The trained parts of the liver pipeline, as plain data. See README.md for their card."""
