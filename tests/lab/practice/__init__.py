"""The practice lab's servers and stand-ins. docs/testing.md says what is real."""
