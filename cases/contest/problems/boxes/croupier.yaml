title: Boxes
objective: min
timeLimit: 1s
memoryLimit: 256M
generator: { program: generate.mjs, args: ['{seed}'] }
checker: { protocol: module, program: check.mjs }
