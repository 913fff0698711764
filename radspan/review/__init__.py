"""The offline review page, and the corrections that it saves."""
