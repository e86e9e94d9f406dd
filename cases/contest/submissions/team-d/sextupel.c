// The file's name is misspelt, so it is reported and not judged.
int main(void) { return 0; }
