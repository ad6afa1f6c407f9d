"""How the recommended model is put together from its trained parts."""
