"""Maintainers' tools: what the scripts run, and what the browser tests stand on."""
