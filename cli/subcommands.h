// Each takes the arguments from its own name on, and returns the exit code.
#pragma once

int command_run(int argc, char **argv);
int command_cast(int argc, char **argv);
int command_move(int argc, char **argv);
int command_pairs(int argc, char **argv);
int command_decal(int argc, char **argv);
int command_info(int argc, char **argv);
int command_convert(int argc, char **argv);
