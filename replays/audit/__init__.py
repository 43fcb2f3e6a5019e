"""Questioning the record: why, disputes, amendments, verification and fair dice."""
