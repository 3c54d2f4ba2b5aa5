# Generated from spec/hurray.ksy by `make generate`. Do not edit.
