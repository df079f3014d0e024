import { contract } from './contract';

contract('PostgreSQL');
