package main

type buildCmd struct{}

func (cmd *buildCmd) Run(c *console) error { return usageError("this command is not written yet") }
