"""These modules say what a server keeps and who owns it. Games read it, and the library's commands change it."""
