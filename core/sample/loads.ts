// What two trial loads into the new system made of the books. The second fixes some faults and brings a new one.
import { balances, centsOf, customers, invoices, money, type Row, timestamp } from './books.ts';

export type Load = 1 | 2;

/** At most one fault for an invoice, and gives the cells that it changes. */
function faultOf(invoice: Row, i: number, load: Load): Row {
  const { customer = '', region, postcode = '', posted_at = '', net, tax, status } = invoice;
  if (region === 'West' && posted_at.startsWith('2026-07-0'))
    return { posted_at: timestamp(Date.parse(`${posted_at}Z`) + 3_600_000) };
  if (centsOf(net) < 0 && region === 'North') return { net: money(-centsOf(net)) };
  if (status === 'Disputed') return { status: 'On hold' };
  if (load === 2 && i % 701 === 2) return { net: money(centsOf(net) * 100) };
  if (postcode.startsWith('0') && i % 17 === 0) return { postcode: postcode.slice(1) };
  if (customer.length > 21 && i % 4 === 2) return { customer: customer.slice(0, 20) };
  if (i % 431 === 5) return { customer: customer.toUpperCase() };
  if (i % 613 === 9) return { customer: `${customer}  ` };
  if (i % 1709 === 14) return { net: money(centsOf(net) + 1_370 + i) };
  if (load === 1 && i % 4 === 0) return { customer: Buffer.from(customer).toString('latin1') };
  if (i % 389 === 7) return { tax: money(centsOf(tax) + 2 + (i % 3)) };
  return i % 23 === 0 ? { tax: money(centsOf(tax) + (i % 2 ? 1 : -1)) } : {};
}

export function loadedInvoices(load: Load): Row[] {
  const all = invoices();
  const kept = all.flatMap<Row>((invoice, i) =>
    i % (load === 1 ? 41 : 41 * 16) === 11 ? [] : { ...invoice, ...faultOf(invoice, i, load) },
  );
  const extra = all.slice(0, 3).map((invoice, i) => ({ ...invoice, invoice_no: `TEST-${i + 1}` }));
  return [...kept, ...extra];
}

/** The same values, as a German export writes them and in another order. */
export function loadedCustomers(): Row[] {
  return customers()
    .reverse()
    .map(({ customer_id = '', name = '', region = '', postcode = '', customer_since = '', credit_limit = '' }) => ({
      'Customer ID': customer_id,
      Company: name,
      Region: region,
      Postcode: postcode,
      'Customer since': customer_since.split('-').reverse().join('.'),
      'Credit limit': credit_limit.replace('.', ',').replace(/\B(?=(\d{3})+,)/g, '.'),
      'Loaded at': '04.01.2027 06:00',
    }));
}

/** Foreign balances were revalued at a slightly different rate. */
export function loadedBalances(load: Load): Row[] {
  return balances().map((row, i) => {
    const drift = row.currency === 'EUR' ? 0 : i % 19 === 0 ? (load === 1 ? 0.02 : 0.003) : ((i % 15) - 7) / 10_000;
    return { ...row, balance: money(Math.round(centsOf(row.balance) * (1 + drift))) };
  });
}
