import { describeStorm } from './storm/suite.js'

describeStorm('payload', 'mongodb')
