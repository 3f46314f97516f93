"""Staff's forms: for `joining`, `signing_in`, changing `credentials` and `managing` colleagues."""
