"""The commands of `toolstudio`. Each parses its options and calls the code that pages use too."""
