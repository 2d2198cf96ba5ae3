import { describeStorm, isLongRun } from './storm/suite.js'

describeStorm('payload', 'postgres')
// Strapi takes too long to start for the short run.
if (isLongRun) describeStorm('strapi', 'postgres')
