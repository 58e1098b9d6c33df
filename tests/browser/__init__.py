"""As a package, these tests share one browser, which is closed when other tests begin."""
