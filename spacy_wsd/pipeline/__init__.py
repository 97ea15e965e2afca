"""The spaCy component, its factories and the attributes that it sets."""
