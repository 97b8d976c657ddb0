package main

type initCmd struct{}

func (cmd *initCmd) Run(c *console) error { return usageError("this command is not written yet") }
