"""The app behind the pages. None of it is public: programs use `kernels` and the command line."""
