"""`interop`: each port reads what each port has written.

`sources` says what is written, `questions` what a reader is then asked, and `session` does the asking.
The suite's parser and oracles judge both sides, so two ports that share a mistake do not pass together.
"""
