"""Holds the evaluation of projects to the real MSBuild."""
