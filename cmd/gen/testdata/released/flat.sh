#!/bin/sh
sed -e 's/[^ ][^ ]*/(NN &)/g' -e 's/.*/(S &)/'
