"""Events and refusals as sentences, in the language of the reader."""
