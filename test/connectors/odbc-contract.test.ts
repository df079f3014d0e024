import { contract } from './contract';

contract('ODBC');
