/** The rewritten program. Runs its top level, with `hooks` as its `$`, and returns its entry point. */
declare function $program(hooks: object): Function;
