package main

type convertCmd struct{}

func (cmd *convertCmd) Run(c *console) error { return usageError("this command is not written yet") }
