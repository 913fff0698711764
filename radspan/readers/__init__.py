"""Hospital exports in, reports out.

Each file format gives rows of named cells (`sources`); one step turns rows into checked reports (`reports`).
"""

from radspan.readers.model import Layout, Report
from radspan.readers.reports import read_reports

__all__ = ["Layout", "Report", "read_reports"]
