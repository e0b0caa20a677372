"""Hivepost's speed, as ratios from one run. README.md explains the parts."""
