"""Every step that makes the recommended model."""
