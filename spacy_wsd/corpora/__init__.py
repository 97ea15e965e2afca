"""From files to annotated `Doc`s."""
