"""RadLex and the FMA: from their official files to a plain table, and from that to organ dictionaries."""
