import { describeStorm, isLongRun } from './storm/suite.js'

// Strapi takes too long to start for the short run.
describeStorm('strapi', 'postgres', isLongRun)
