package main

type drawCmd struct{}

func (cmd *drawCmd) Run(c *console) error { return usageError("this command is not written yet") }
