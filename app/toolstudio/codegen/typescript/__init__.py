"""The generated TypeScript project. Each project gets a copy of the files in `runtime`."""
