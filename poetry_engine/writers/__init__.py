"""One module for each kind of writing, which wires a language to a model."""
