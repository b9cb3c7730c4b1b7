#include "Server/ServerTool.h"

int main(int Argc, char **Argv) { return hivec::runServer(Argc, Argv); }
