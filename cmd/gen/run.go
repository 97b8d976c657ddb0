package main

type runCmd struct{}

func (cmd *runCmd) Run(c *console) error { return usageError("this command is not written yet") }
